set(python /usr/bin/python3 -B)
set(run ${python} ${CMAKE_CURRENT_SOURCE_DIR}/run.py --letoctl $<TARGET_FILE:letoctl>
    --recorder $<TARGET_FILE:flush_recorder>)

add_library(flush_recorder MODULE flush_recorder.cpp)
set_target_properties(flush_recorder PROPERTIES PREFIX "" AUTOMOC OFF LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
# It is also loaded into PostgreSQL, which has no sanitizer's library.
target_compile_options(flush_recorder PRIVATE -fno-sanitize=all)
target_link_options(flush_recorder PRIVATE -fno-sanitize=all)

foreach(store sqlite postgresql standby)
    add_test(NAME faults.${store} COMMAND ${run} --letod $<TARGET_FILE:letod> --store ${store})
endforeach()
add_test(NAME faults.lost_commits COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/lost_commits.py --letod $<TARGET_FILE:letod>)
add_test(NAME faults.rolling_restart COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/rolling_restart.py
    --letod $<TARGET_FILE:letod> --letoctl $<TARGET_FILE:letoctl>)

# A letod in which NAME.cpp stands in for the function with that symbol. The checker must find the promise broken.
function(leto_add_mutant name symbol promise)
    add_executable(letod_${name} ${name}.cpp $<TARGET_OBJECTS:letod>)
    target_link_libraries(letod_${name} PRIVATE leto_server)
    target_compile_definitions(letod_${name} PRIVATE LETO_WRAPPED="${symbol}")
    target_link_options(letod_${name} PRIVATE LINKER:--wrap=${symbol})
    set_target_properties(letod_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin UNITY_BUILD OFF)
    add_test(NAME faults.${name}
        COMMAND ${run} --letod $<TARGET_FILE:letod_${name}> --store sqlite --faults 0 --expect ${promise})
endfunction()

leto_add_mutant(broken_merge _ZN4leto5mergeERKNS_13ItemChangeSetERKNS_8SnapshotERKSt10shared_ptrIKNS_5StampEE "no lost update")
leto_add_mutant(dropped_commit _ZN4leto7service6handleERNS_4CallERKNS_7request6SubmitE "exactly once")
