# The headers are neutral. A port to a system that is not POSIX supplies its own version of each posix_*.cpp.
leto_add_library(leto_platform Qt6::Core)
