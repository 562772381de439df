leto_add_library(leto_shell leto_across leto_admin leto_compare_view leto_delivery_view leto_document_page leto_editor leto_history leto_proposals
                 leto_search_view leto_transfer leto_tree)
target_sources(leto_shell PRIVATE ${PROJECT_SOURCE_DIR}/resources/sample/sample.qrc)
