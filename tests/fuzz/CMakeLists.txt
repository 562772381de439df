# Other presets only compile the targets, so that they keep up with the code.
option(LETO_FUZZ "Link the fuzz targets with libFuzzer" OFF)
if(LETO_FUZZ)
    leto_add_test_program(leto_fuzz leto_document leto_formats leto_importer)
    target_link_options(leto_fuzz PRIVATE -fsanitize=fuzzer)
else()
    leto_add_library(leto_fuzz leto_document leto_formats leto_importer)
endif()
