pkg_check_modules(Pq REQUIRED IMPORTED_TARGET GLOBAL libpq>=14)
leto_add_library(leto_store leto_formats leto_secrets leto_platform Qt6::Sql)
target_link_libraries(leto_store PRIVATE PkgConfig::Pq)
