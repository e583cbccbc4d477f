#include "grid.cuh"

__global__ void scale_kernel(float *values, float by) {  // is function scale_kernel
    __shared__ float tile[256];
    values[threadIdx.x] *= by;
}

void scale_all(float *values, int count) {  // is function scale_all
    int blocks = blocks_for(count);  // calls blocks_for
    scale_kernel<<<blocks, 256>>>(values, 2);  // calls scale_kernel
}
