leto_add_library(leto_transfer leto_formats leto_importer leto_review Qt6::Concurrent)
