leto_add_library(leto_test_support leto_model Qt6::Test rapidcheck)
target_compile_definitions(leto_test_support PRIVATE LETO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(leto_test_console_main OBJECT mains/console.cpp)
target_link_libraries(leto_test_console_main PUBLIC leto_test_support)
add_library(leto_test_window_main OBJECT mains/window.cpp)
target_link_libraries(leto_test_window_main PUBLIC leto_test_support Qt6::Widgets)
