if(LETO_SERVER)
    leto_add_library(leto_protocols leto_service leto_background leto_identity leto_wire OpenSSL::Crypto ZLIB::ZLIB)
endif()
