leto_add_library(leto_text leto_model Iconv::Iconv)
