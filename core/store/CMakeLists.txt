pkg_check_modules(Pq REQUIRED IMPORTED_TARGET GLOBAL libpq>=14)
pkg_check_modules(Sqlite REQUIRED IMPORTED_TARGET GLOBAL sqlite3>=3.37)
leto_add_library(leto_store leto_formats leto_secrets leto_platform)
target_link_libraries(leto_store PRIVATE PkgConfig::Pq PkgConfig::Sqlite)
