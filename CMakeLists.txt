cmake_minimum_required(VERSION 3.25)
project(Leto VERSION 0.1.0 DESCRIPTION "A configuration centre with a desktop editor" LANGUAGES CXX)

option(LETO_TESTS "Build the tests and benchmarks" ON)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

leto_add_subdirectories(core)
leto_add_subdirectories(app)

if(LETO_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
