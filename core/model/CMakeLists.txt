leto_add_library(leto_model Qt6::Core tl::expected Boost::json PkgConfig::Sodium)
target_include_directories(leto_model SYSTEM PRIVATE ${DTL_INCLUDE_DIR})
target_link_libraries(leto_model PRIVATE $<$<BOOL:${WIN32}>:ws2_32>)
