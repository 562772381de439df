leto_add_library(leto_review leto_look leto_page leto_workspace Qt6::Concurrent)
