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

troupe_require(Threads::Threads)
add_executable(example_host host/main.cpp)
target_link_libraries(example_host PRIVATE troupe::world troupe::bake Threads::Threads)
# UndefinedBehaviorSanitizer reads the RTTI of every object whose virtual functions Troupe calls.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT TROUPE_SANITIZE MATCHES undefined)
    target_compile_options(example_host PRIVATE -fno-exceptions -fno-rtti)
endif()
add_test(NAME examples.host COMMAND example_host)
set_tests_properties(examples.host PROPERTIES PASS_REGULAR_EXPRESSION
    "sees thief\n.*loses thief\n.*sees thief\n[1-9][0-9]+ lines, [1-9][0-9]+ jobs, [1-9][0-9]+ late rays, [1-9][0-9]+ bytes")

add_executable(example_sexton bindings/sexton.c)
target_link_libraries(example_sexton PRIVATE troupe::capi)
set_target_properties(example_sexton PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
if(TROUPE_SANITIZE)
    # For the half of the sanitizers that knows C++.
    set_target_properties(example_sexton PROPERTIES LINKER_LANGUAGE CXX)
endif()

# These are projects of their own, which tests/package builds against an installed Troupe.
add_library(example_projects OBJECT first_guard/main.cpp paths_only/main.cpp)
target_link_libraries(example_projects PRIVATE troupe::world)

if(GODOT_SOURCES AND NOT TROUPE_SANITIZE)
    add_subdirectory(godot)
endif()
