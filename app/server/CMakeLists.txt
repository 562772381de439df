leto_add_library(leto_server leto_protocols Boost::headers OpenSSL::SSL CLI11::CLI11)
leto_add_program(letod leto_server)
