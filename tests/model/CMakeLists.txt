add_test(NAME model.seeded
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/model_test.py --programs $<TARGET_FILE_DIR:letod>)
set_tests_properties(model.seeded PROPERTIES TIMEOUT 1800)
