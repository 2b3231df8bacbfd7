# Compiles every Cython kernel in the package. scikit-build-core runs this.
cmake_minimum_required(VERSION 3.18...3.31)
project(osusume_gen LANGUAGES C)

option(CHECKED "Check the kernels' array bounds, for tests" OFF)
if(CHECKED)
  set(bounds True)
else()
  set(bounds False)
endif()

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)
file(GLOB_RECURSE kernels RELATIVE "${root}" CONFIGURE_DEPENDS "${root}/osusume_gen/*.pyx")

foreach(kernel IN LISTS kernels)
  get_filename_component(name "${kernel}" NAME_WE)
  get_filename_component(folder "${kernel}" DIRECTORY)
  add_custom_command(
    OUTPUT "${name}.c"
    COMMAND Python::Interpreter -m cython -3 "${root}/${kernel}" -o "${name}.c"
            -X "boundscheck=${bounds},wraparound=False,cdivision=True,initializedcheck=False"
    DEPENDS "${root}/${kernel}"
    VERBATIM)
  python_add_library("${name}" MODULE "${name}.c" WITH_SOABI)
  target_include_directories("${name}" PRIVATE "${root}/${folder}")
  install(TARGETS "${name}" DESTINATION "${folder}")
endforeach()
