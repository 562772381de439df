leto_add_test_program(screenshots leto_test_driver)
target_sources(screenshots PRIVATE main.cpp)
