inline int blocks_for(int count) {  // is function blocks_for
    return (count + 255) / 256;
}
