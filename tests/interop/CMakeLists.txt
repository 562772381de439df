leto_add_tests(test_interop leto_service_support)
add_dependencies(test_interop letod letoctl)

# A test of its own, because the test programs give up the user's home, where the package managers keep their settings.
add_test(NAME interop.prepare COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prepare.sh java-client java-openapi java-spring go node)
set_tests_properties(interop.prepare PROPERTIES FIXTURES_SETUP apollo_clients)
add_test(NAME interop.exports
    COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.py --letoctl $<TARGET_FILE:letoctl>)
set_tests_properties(test_interop.clients interop.exports PROPERTIES FIXTURES_REQUIRED apollo_clients)
