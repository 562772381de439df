# The headers are neutral. Of posix_*.cpp and windows_*.cpp, only those of the target system are compiled.
leto_add_library(leto_platform Qt6::Core)
if(WIN32)
    target_link_libraries(leto_platform PRIVATE advapi32 shell32 user32)
else()
    find_package(Iconv REQUIRED)
    target_link_libraries(leto_platform PRIVATE Iconv::Iconv)
endif()
