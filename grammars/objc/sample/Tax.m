@implementation Tax // is class Tax

- (int)rate { // is method Tax.rate
    return 20;
}

@end
