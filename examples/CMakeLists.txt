# troupe_example(NAME OUTPUT [ARG...]) builds NAME.cpp, and tests that what it prints matches the pattern OUTPUT.
function(troupe_example name output)
    add_executable(example_${name} ${name}.cpp)
    target_link_libraries(example_${name} PRIVATE troupe::world troupe::bake)
    add_test(NAME examples.${name} COMMAND example_${name} ${ARGN})
    set_tests_properties(examples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

troupe_example(hello "guard sees thief.*guard arrives")
troupe_example(custom_action "^([0-9.]+ s: dong\n)([0-9.]+ s: dong\n)([0-9.]+ s: dong\n)([0-9.]+ s: dong\n)$")

get_target_property(has_server troupe_inspect TROUPE_HAS_SERVER)
if(has_server)
    troupe_example(inspected "^http://127.0.0.1:[0-9]+/[0-9a-f]+/\nRecorded 6 ticks\n$" 0.19)
    target_link_libraries(example_inspected PRIVATE troupe::inspect)
endif()
