if(NOT TARGET example_sexton)
    return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
# A sanitized library loads only into a sanitized program.
set(languages c python csharp)
if(TROUPE_SANITIZE)
    set(languages c)
endif()
foreach(language IN LISTS languages)
    add_test(NAME bindings.${language} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/bindings_test.py"
        ${language} "${PROJECT_SOURCE_DIR}/examples/bindings" $<TARGET_FILE:example_sexton> $<TARGET_FILE_DIR:troupe_capi>)
endforeach()
