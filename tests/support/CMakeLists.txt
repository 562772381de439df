leto_add_library(leto_test_support leto_model leto_platform Qt6::Test rapidcheck)
target_compile_definitions(leto_test_support PRIVATE LETO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
