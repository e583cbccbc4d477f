import pytest
from support.language_cases import definitions, same_code
from support.use_cases import check_uses

from myc.grammars.detection import BY_DEFAULT, LanguageMap


def test_uses(repo):
    check_uses(
        repo,
        """
        #- tax.c
        int tax(int cents) { return cents; }
        #- Cart.h
        #import <Foundation/Foundation.h>
        NS_ASSUME_NONNULL_BEGIN
        typedef NS_ENUM(NSInteger, Size) { SizeSmall };
        FOUNDATION_EXPORT int const Most;
        @protocol Priced
        - (void)pay;
        @end
        @interface Cart : NSObject <Priced> // => extends Priced
        #if TARGET_OS_IOS
        @property (nonatomic) int count SHOP_AVAILABLE(ios(13.0));
        #endif
        - (void)add:(int)n times:(int)count NS_SWIFT_NAME(add(_:times:));
        @end
        NS_ASSUME_NONNULL_END
        #- Cart.m
        #import "Cart.h"
        int const Most = 9;
        @implementation Cart
        static int limit = 3;
        - (void)add:(int)n times:(int)count {
            _count += tax(count) + limit; // => write Cart.count, call tax, read Cart.limit
        }
        @end
        @implementation UIView (Shop)
        - (void)show:(id<Priced>)item {} // => type Priced
        @end
        #- main.m
        #import "Cart.h"
        void run(Cart *cart, UILabel *label) { // => type Cart
            [cart setCount:cart.count]; // => write Cart.count, read Cart.count
            [[Cart new] add:SizeSmall times:2]; // => read Cart, call Cart.add:times:, read Size.SizeSmall
            for (id<Priced> item in all(Most)) [item pay]; // => type Priced, read Most, call Priced.pay
            [label show:cart]; // => call? UIView.show:
        }
        """,
    )


@pytest.mark.parametrize(
    ("languages", "path", "text", "name"),
    [
        (BY_DEFAULT, "a.h", "// Licence\n@interface A\n@end\n", "objc"),
        (BY_DEFAULT, "a.h", "/* An\n * @class in a comment */\nclass A {};\n", "cpp"),
        (BY_DEFAULT, "a.m", "function y = twice(x)\n", "matlab"),
        (LanguageMap((("*.h", "c"),)), "a.h", "@interface A\n@end\n", "c"),
    ],
)
def test_a_shared_extension_is_told_by_the_text(languages, path, text, name):
    assert languages.language_of(path, text).name == name


def test_both_branches_of_a_method_head_share_its_body():
    text = "@implementation A\n#if MAC\n- (void)moved\n#else\n- (void)didMove\n#endif\n{}\n- (void)next {}\n@end\n"
    assert [name for name, _ in definitions("a.m", text)] == ["A", "A.didMove", "A.next"]


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("- (void)a:(int)b c:(int)d;", "-(void) a:(int)b // why\n    c:(int)d;", True),
        ("- (void)a API_AVAILABLE(ios(13));", "- (void)a API_AVAILABLE(ios(14));", False),
        ("#if A\n- (void)a;\n#endif", "#if B\n- (void)a;\n#endif", False),
    ],
)
def test_what_counts_as_a_change(old, new, is_same):
    assert same_code("a.h", "@interface A\n…\n@end", old, new) == is_same
