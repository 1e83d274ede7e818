find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME docs.LinksLeadSomewhereAndCodeIsQuotedFromTheExamples
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/docs_test.py" "${PROJECT_SOURCE_DIR}")
