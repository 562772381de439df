leto_add_library(leto_document_page leto_editor leto_formats Qt6::Concurrent)
