leto_add_tests(test_access leto_service_support)
target_sources(test_access PRIVATE ../guard/stage.cpp ../guard/stage.h ../open_api/script.cpp)
