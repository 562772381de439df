# Each folder with a CMakeLists.txt is one target, made of the sources in it and in its subfolders that have none.

include(${CMAKE_CURRENT_LIST_DIR}/Precompile.cmake)

# moc reads no generated file, so it need not wait for the libraries that its target links.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)

# A file that is named for one system is left out on the other.
if(WIN32)
    set(LETO_OTHER_SYSTEM "(^|/)posix_[^/]*$")
else()
    set(LETO_OTHER_SYSTEM "(^|/)windows_[^/]*$")
endif()

function(leto_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()

function(leto_configure_target target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTORCC ON UNITY_BUILD_BATCH_SIZE 0)
    if(LETO_PRECOMPILE)
        leto_use_precompiled_headers(${target})
    endif()
endfunction()

function(leto_folder_sources variable)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    file(GLOB nested CONFIGURE_DEPENDS */*.cpp */*.h)
    foreach(source IN LISTS nested)
        cmake_path(GET source PARENT_PATH folder)
        if(NOT EXISTS ${folder}/CMakeLists.txt)
            list(APPEND sources ${source})
        endif()
    endforeach()
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|${LETO_OTHER_SYSTEM}")
    foreach(source IN LISTS sources)
        if(source MATCHES "/windows_[^/]*$")
            # The macros of windows.h would reach the rest of the unit.
            set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
        endif()
    endforeach()
    set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# leto_add_library(TARGET DEPENDENCY...): everything in the folder but main.cpp.
function(leto_add_library target)
    leto_folder_sources(sources)
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PUBLIC ${ARGN})
    leto_configure_target(${target})
endfunction()

# leto_add_program(TARGET DEPENDENCY...): the folder's main.cpp, as bin/TARGET.
function(leto_add_program target)
    add_executable(${target} main.cpp)
    target_link_libraries(${target} PRIVATE ${ARGN})
    target_compile_definitions(${target} PRIVATE LETO_VERSION="${PROJECT_VERSION}")
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(WIN32)
        configure_file(${PROJECT_SOURCE_DIR}/installer/windows/program.rc.in ${target}.rc @ONLY)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.rc)
    endif()
    leto_configure_target(${target})
endfunction()
