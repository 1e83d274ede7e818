cmake_minimum_required(VERSION 3.22)
project(FirstGuard CXX)

find_package(troupe 0.1 REQUIRED COMPONENTS world)
add_executable(first_guard main.cpp)
target_link_libraries(first_guard PRIVATE troupe::world)
