from libc.stdlib cimport calloc, realloc


cdef inline int out_of_memory() except -1 with gil:
    raise MemoryError("the search ran out of memory")


cdef inline void* zeroed(size_t size) except NULL nogil:
    cdef void* block = calloc(size, 1)
    if block == NULL:
        out_of_memory()
    return block


cdef inline void* resized(void* block, size_t size) except NULL nogil:
    """On failure the old block is left as it was, for its owner to free."""
    block = realloc(block, size)
    if block == NULL:
        out_of_memory()
    return block
