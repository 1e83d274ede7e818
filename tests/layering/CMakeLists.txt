# The rules between modules.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# What the targets really link, which covers USES, LINKS and any target_link_libraries() beside them.
get_property(modules GLOBAL PROPERTY TROUPE_MODULES)
set(module_list "")
foreach(module IN LISTS modules)
    get_property(group TARGET troupe_${module} PROPERTY TROUPE_GROUP)
    get_property(libraries TARGET troupe_${module} PROPERTY LINK_LIBRARIES)
    list(JOIN libraries " " libraries)
    string(APPEND module_list "${module} ${group} ${libraries}\n")
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/modules.txt" "${module_list}")

add_test(NAME layering.ModulesKeepTheRules
    COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/layering.py" "${PROJECT_SOURCE_DIR}" modules.txt)
add_test(NAME layering.EachRuleCanFail COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/layering_test.py")

# The build fails unless every public header compiles alone, without exceptions and RTTI. Sanitizers add nothing to that.
if(NOT TROUPE_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(public "${PROJECT_SOURCE_DIR}/include")
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${public}" "${public}/*.h")
    add_library(troupe_headers_alone OBJECT)
    foreach(header IN LISTS headers)
        file(CONFIGURE OUTPUT "${header}.cpp" CONTENT "#include <${header}>\n")
        target_sources(troupe_headers_alone PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp")
    endforeach()
    target_include_directories(troupe_headers_alone PRIVATE "${public}")
    target_compile_options(troupe_headers_alone PRIVATE -O0 -fno-exceptions -fno-rtti)
endif()
