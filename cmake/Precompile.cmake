# Precompiled standard and Qt headers, for Clang. They live in the user's cache folder and not in the build folder: a
# precompiled header holds its own path, so only then can ccache share objects between checkouts. After upgrading Qt or
# the compiler's headers, delete that folder and configure again.

option(LETO_PRECOMPILE "Precompile the standard and Qt headers, for quick rebuilds with Clang" OFF)

function(leto_precompile variable modules)
    set(headers algorithm chrono functional map memory mutex optional set span string thread unordered_map unordered_set
        variant vector tl/expected.hpp ${ARGN})
    list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
    set(flags -std=c++20 -fPIC -fpch-instantiate-templates)
    foreach(module IN LISTS modules)
        list(TRANSFORM Qt6${module}_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE includes)
        list(APPEND flags ${includes})
    endforeach()
    string(MD5 key "${headers};${flags};${CMAKE_CXX_COMPILER_VERSION};${Qt6_VERSION}")
    set(file $ENV{HOME}/.cache/leto-precompiled/${key})
    if(NOT EXISTS ${file}.pch)
        list(JOIN headers "" text)
        file(CONFIGURE OUTPUT ${file}.h CONTENT "${text}")
        execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${flags} -x c++-header ${file}.h -o ${file}.pch
            COMMAND_ERROR_IS_FATAL ANY)
    endif()
    set(${variable} ${file}.pch PARENT_SCOPE)
endfunction()

if(LETO_PRECOMPILE)
    leto_precompile(LETO_CORE_PCH Core QtCore)
    leto_precompile(LETO_WIDGETS_PCH "Core;Gui;Widgets" QtWidgets)
endif()

function(leto_use_precompiled_headers target)
    if(CMAKE_CURRENT_SOURCE_DIR MATCHES "/app/desktop/")
        target_compile_options(${target} PRIVATE -include-pch ${LETO_WIDGETS_PCH})
    else()
        target_compile_options(${target} PRIVATE -include-pch ${LETO_CORE_PCH})
    endif()
endfunction()
