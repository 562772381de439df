leto_add_library(leto_document leto_editor leto_formats Qt6::Concurrent)
