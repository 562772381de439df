leto_add_library(leto_api leto_service leto_wire OpenSSL::Crypto)
