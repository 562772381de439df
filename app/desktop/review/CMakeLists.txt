leto_add_library(leto_review leto_search leto_look leto_page leto_secrets leto_workspace Qt6::Concurrent)
