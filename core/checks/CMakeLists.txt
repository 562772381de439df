# Not PkgConfig::Re2, whose -pthread would reach every target above and not fit their precompiled headers.
leto_add_library(leto_checks leto_document ${Re2_LINK_LIBRARIES})
target_include_directories(leto_checks SYSTEM PRIVATE ${Re2_INCLUDE_DIRS})
