find_package(OpenVINO REQUIRED COMPONENTS Runtime PATHS ${QUAYSIDE_DEPS}/openvino/cmake NO_DEFAULT_PATH)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
# Debian ships OpenCV's CMake files only with the whole of OpenCV.
find_path(OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)

quayside_module(adapters
  USES core executors
  LIBRARIES openvino::runtime opencv_imgproc opencv_core PkgConfig::re2
  EXCLUDE photo_reader/decoding/main.cpp)
target_include_directories(adapters SYSTEM PUBLIC ${OPENCV_INCLUDE})

# Image decoders run in a program of their own, so that a crash or a hang costs one photo.
add_executable(quayside-decode photo_reader/decoding/main.cpp)
target_include_directories(quayside-decode PRIVATE ${CMAKE_SOURCE_DIR})
target_link_libraries(quayside-decode PRIVATE PkgConfig::vips)
add_dependencies(adapters quayside-decode)
