leto_add_library(leto_api leto_service leto_background leto_wire OpenSSL::Crypto)
