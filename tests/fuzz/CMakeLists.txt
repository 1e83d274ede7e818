get_target_property(has_server troupe_inspect TROUPE_HAS_SERVER)
if(NOT TARGET troupe_commands OR NOT has_server)
    return()
endif()
troupe_require(Recast::Detour)

add_library(fuzz_targets STATIC targets.cpp binary_targets.cpp text_targets.cpp)
target_include_directories(fuzz_targets PRIVATE "${PROJECT_SOURCE_DIR}/src/inspect")
target_compile_definitions(fuzz_targets PUBLIC TROUPE_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_targets PUBLIC troupe_commands PRIVATE troupe_test_support Recast::Detour)
troupe_tests(fuzz SOURCES inputs_test.cpp LINKS fuzz_targets)

if(NOT TROUPE_FUZZ)
    # Only for the linter.
    add_library(fuzzer OBJECT EXCLUDE_FROM_ALL fuzzer.cpp)
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    return()
endif()
add_executable(fuzzer fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE -fsanitize=fuzzer fuzz_targets)
add_test(NAME fuzz.EveryReaderSurvivesAShortRun
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/lib/fuzz.sh" $<TARGET_FILE:fuzzer> "" -runs=300 -seed=1)
