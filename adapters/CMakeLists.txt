find_package(OpenVINO REQUIRED COMPONENTS Runtime PATHS ${QUAYSIDE_DEPS}/openvino/cmake NO_DEFAULT_PATH)
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(connector_libraries REQUIRED IMPORTED_TARGET libnats libqrencode)
pkg_check_modules(zxing REQUIRED IMPORTED_TARGET zxing)
# Debian ships OpenCV's CMake files only with the whole of OpenCV.
find_path(OPENCV_INCLUDE opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)

quayside_module(adapters
  USES core executors
  LIBRARIES openvino::runtime opencv_imgproc opencv_core PkgConfig::re2 PkgConfig::connector_libraries
  EXCLUDE photo_reader/decoding/main.cpp)
# Apart from the photo reader, so that the two compile side by side.
quayside_unity_groups(adapters connectors)
target_include_directories(adapters SYSTEM PUBLIC ${OPENCV_INCLUDE})

# Image and barcode decoders run in a program of their own, so a crash or a hang costs one photo.
add_executable(quayside-decode photo_reader/decoding/main.cpp)
target_include_directories(quayside-decode PRIVATE ${CMAKE_SOURCE_DIR})
target_link_libraries(quayside-decode PRIVATE PkgConfig::vips PkgConfig::zxing)
add_dependencies(adapters quayside-decode)

# The reader looks for its own model beside the program.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/photo_reader/share
  ${CMAKE_BINARY_DIR}/share/photo_reader SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/connectors/share
  ${CMAKE_BINARY_DIR}/share/connectors SYMBOLIC)
