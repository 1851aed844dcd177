# A pass that is built outside the project, against the installed package.
cmake_minimum_required(VERSION 3.25)
project(TraceCalls CXX)

find_package(SysY REQUIRED)

add_library(TraceCalls MODULE TraceCalls.cpp)
target_link_libraries(TraceCalls PRIVATE SysY::Plugin)
