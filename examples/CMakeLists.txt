# troupe_example(NAME OUTPUT) builds NAME.cpp, and tests that what it prints matches the pattern OUTPUT.
function(troupe_example name output)
    add_executable(example_${name} ${name}.cpp)
    target_link_libraries(example_${name} PRIVATE troupe::world troupe::bake)
    add_test(NAME examples.${name} COMMAND example_${name})
    set_tests_properties(examples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

troupe_example(hello "guard sees thief.*guard arrives")
troupe_example(custom_action "^([0-9.]+ s: dong\n)([0-9.]+ s: dong\n)([0-9.]+ s: dong\n)([0-9.]+ s: dong\n)$")
