// Empty, since every target is little-endian and libmd's sha2.c asks nothing else.
