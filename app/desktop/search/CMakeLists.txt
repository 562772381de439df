leto_add_library(leto_search_view leto_search leto_look leto_page leto_workspace Qt6::Concurrent)
