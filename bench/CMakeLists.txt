add_executable(chain10 chain10.cpp)
target_link_libraries(chain10 PRIVATE app)
