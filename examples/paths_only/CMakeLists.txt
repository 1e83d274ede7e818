cmake_minimum_required(VERSION 3.22)
project(PathsOnly CXX)

find_package(troupe REQUIRED COMPONENTS nav)
add_executable(paths_only main.cpp)
target_link_libraries(paths_only PRIVATE troupe::nav)
