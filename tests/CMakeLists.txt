find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_program(XVFB_RUN xvfb-run REQUIRED)

function(leto_add_test_program target)
    leto_folder_sources(sources)
    add_executable(${target} ${sources})
    target_link_libraries(${target} PRIVATE ${ARGN})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    leto_configure_target(${target})
endfunction()

# leto_add_tests(TARGET [WINDOW] DEPENDENCY...): one program from the folder. Each NAME_test.cpp in it registers a
# Qt Test class with LETO_TEST and becomes the test TARGET.NAME. WINDOW tests run on an X server of their own.
function(leto_add_tests target)
    cmake_parse_arguments(PARSE_ARGV 1 arg WINDOW "" "")
    if(arg_WINDOW)
        set(main leto_test_window_main)
        set(launcher ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1600x1000x24 -nolisten tcp")
    else()
        set(main leto_test_console_main)
    endif()
    leto_add_test_program(${target} ${main} ${arg_UNPARSED_ARGUMENTS})
    # Optimising the tests' own code would cost far more time than it saves.
    target_compile_options(${target} PRIVATE -O0)
    file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
    foreach(file IN LISTS files)
        string(REPLACE _test.cpp "" name ${file})
        add_test(NAME ${target}.${name} COMMAND ${launcher} $<TARGET_FILE:${target}> ${name})
        if(arg_WINDOW)
            # Two xvfb-run scripts that start together can pick the same display.
            set_tests_properties(${target}.${name} PROPERTIES RESOURCE_LOCK display)
        endif()
    endforeach()
endfunction()

# leto_add_apollo_versions(TARGET NAME...): runs those tests again, on the recordings of each older Apollo.
function(leto_add_apollo_versions target)
    foreach(version 2.1 2.4)
        foreach(name IN LISTS ARGN)
            add_test(NAME ${target}.${name}_on_${version} COMMAND ${target} ${name})
            set_tests_properties(${target}.${name}_on_${version} PROPERTIES ENVIRONMENT LETO_TEST_APOLLO_VERSION=${version})
        endforeach()
    endforeach()
endfunction()

# leto_add_benchmarks(TARGET DEPENDENCY...): one program from the folder, built and run by scripts/bench.
add_custom_target(benchmarks)
function(leto_add_benchmarks target)
    leto_add_test_program(${target} leto_bench_support ${ARGN})
    target_sources(${target} PRIVATE main.cpp)
    add_dependencies(benchmarks ${target})
endfunction()

file(GLOB_RECURSE lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
