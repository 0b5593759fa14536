deltalab_layer(network deltalab_base)
# At -O2 GCC leaves loops over the vectors of a group rolled, which keeps the vectors in memory.
set_source_files_properties(lane_kernel.cpp block_kernel.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
