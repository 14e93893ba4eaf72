//! Written by `known_answers.py`: the points by PARI/GP, and the nonces by Python's HMAC. The first
//! key and signature of P-256 and of sect163k1 are those of RFC 6979, A.2.5 and A.2.8.

use hex_literal::hex;

use crate::case::{Answers, Case, Product};

pub static BASE_POINT: [[u32; 8]; 2] = [
    [1312186135, 476881120, 775885618, 52132932, 1467751255, 659713779, 1729262502, 1116508519],
    [67042776, 1586974484, 2101591314, 71918087, 1008842127, 266141847, 1216978337, 1854521418],
];

pub static PRODUCTS: [Product; 4] = [
    Product {
        scalar: &hex!("73cf60aacbba51aaab1530a4888bf34c3dffd28ec0389adfe3858c16cd7340"),
        point: Some([
            [
                1442371569, 841917644, 314954696, 102675133, 1034635883, 1533480109, 1074672779,
                1304886335,
            ],
            [
                687735642, 329258780, 1803713725, 1282556223, 1976330579, 56100831, 331407394,
                104265708,
            ],
        ]),
    },
    Product {
        scalar: &hex!("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"),
        point: Some([
            [
                559147057, 313952849, 395272927, 1066085953, 936510298, 1735616199, 1334271815,
                1377596525,
            ],
            [
                1101655822, 17800827, 1522251561, 628835888, 2095126437, 1207925020, 1674114628,
                857243713,
            ],
        ]),
    },
    Product {
        scalar: &hex!("fffffff00000006ffffffe40000004686701e23a54b7b81cb22bfb4ee9add0"),
        point: Some([
            [
                1312186135, 476881120, 775885618, 52132932, 1467751255, 659713779, 1729262502,
                1116508519,
            ],
            [
                2080440871, 560509163, 45892333, 2075565560, 1138641520, 1881341800, 930505310,
                292962229,
            ],
        ]),
    },
    Product {
        scalar: &hex!("fffffff00000006ffffffe40000004686701e23a54b7b81cb22bfb4ee9add1"),
        point: None,
    },
];

pub static NOGAMI_MORIKAWA: Answers = Answers {
    peer: &hex!(
        "04851922c854e9e76d935d33d83bcd63f7454790af4a718d8baaf84cb19ce3c8"
        "dd1380890b156ea76f80a66900ba4ff48f31667a54d23391205bfe24a69c1e"
    ),
    cases: [
        Case {
            scalar: &hex!("73cf60aacbba51aaab1530a4888bf34c3dffd28ec0389adfe3858c16cd7340"),
            public: &hex!(
                "044cd86f259fc94519196b3f692722428d03be1c1474516578991775a6d71a36"
                "a7315f527c9d20ec0623aff57d658541ef9077ff390723ddc80029f15c39a4"
            ),
            shared: &hex!("9b8df8767e753b71e3241429348a2a28520d314ffa579388b86acf84fcca3a"),
            message: b"sample",
            signature: &hex!(
                "5ad277af9b9db2660b23db12072e4cbeb717652c9bedb80d66bbbf2e532aa0"
                "0d890a11bc94038e3816f8cc6d000acd80e8462f29bbc2cbee11011e1b6706"
            ),
        },
        Case {
            scalar: &hex!("00000000000000000000000000000000000000000000000000000000000001"),
            public: &hex!(
                "040000000000000003ffffffd8000000affffffe600000023ffffffe80000001"
                "9dfc893d58e0f5b8424aa35ffa9256963e5ee4e9781d2231b12ca49efe143e"
            ),
            shared: &hex!("851922c854e9e76d935d33d83bcd63f7454790af4a718d8baaf84cb19ce3c8"),
            message: b"sample",
            signature: &hex!(
                "9f14a23ae7c5c44102fc7aca58d01d8446f60e503212094e4be05461aba884"
                "05923a45d2b48f8c6defdadf0c7feafd4ed8c56ea315c50213f67df02114e4"
            ),
        },
        Case {
            scalar: &hex!("fffffff00000006ffffffe40000004686701e23a54b7b81cb22bfb4ee9add0"),
            public: &hex!(
                "040000000000000003ffffffd8000000affffffe600000023ffffffe80000001"
                "620376b4a71f0a9fbdb55b60056dac49c1a116d687e2e1ce4ed3596101ebc2"
            ),
            shared: &hex!("851922c854e9e76d935d33d83bcd63f7454790af4a718d8baaf84cb19ce3c8"),
            message: b"sample",
            signature: &hex!(
                "65bc1478f66f132532efd23271edc333231dca2a9b831a6a64e59b4bdb597e"
                "8427510978f9e86218fb2ec655174a107369cd9e225527101cb5df8047aa54"
            ),
        },
    ],
};

pub static SMART_OEF: Answers = Answers {
    peer: &hex!(
        "0400f954c5a68957feb6507c72d13eed4229fae2aae3c79681"
        "02284e694e1ccdb414810ded9afa5a947ea4c49ce57a66fa"
    ),
    cases: [
        Case {
            scalar: &hex!("be12756eaa90443ffaecf139702744c6c32ad7c2abaadf"),
            public: &hex!(
                "04019dcef6c8a8ff5daed2f46f38ffe557d472cc661dea3636"
                "00ed133d424939add42e429080a87e99bd5ee38fecd4327b"
            ),
            shared: &hex!("0238a9179a22f55ba1fae84c45cbdc4df76d298aa67d6db3"),
            message: b"sample",
            signature: &hex!(
                "b11ef460d37613c3fd9fa4fedddb65592a9b66821057e7"
                "932e8536753c953455dfb7913d43e02e987bb79604d14d"
            ),
        },
        Case {
            scalar: &hex!("0000000000000000000000000000000000000000000001"),
            public: &hex!(
                "0400000000000000000000000000000000000000007ffffff0"
                "03f08717a11b02e3668e08704392b65bd5d27f3b5ad4fea5"
            ),
            shared: &hex!("00f954c5a68957feb6507c72d13eed4229fae2aae3c79681"),
            message: b"sample",
            signature: &hex!(
                "1b8a02da41df0a8e2a1c8ecb59ef75d9d66d641e4a28c5"
                "17219f00399169958b5b89376b175a7f8fe9fb5e4d31ac"
            ),
        },
        Case {
            scalar: &hex!("ffffff1c0000549bffef4116561ee060fa00170f847be4"),
            public: &hex!(
                "0400000000000000000000000000000000000000007ffffff0"
                "000f78e4d6e4fe692971b64e1c747db7e9c0ed1b27d4f9ad"
            ),
            shared: &hex!("00f954c5a68957feb6507c72d13eed4229fae2aae3c79681"),
            message: b"sample",
            signature: &hex!(
                "e970b91857f454113bcf5d1b782273d1ce5f40ea4ef657"
                "64a6b818411533f323a5045c5031bf4a16419f05a49773"
            ),
        },
    ],
};

pub static P256: Answers = Answers {
    peer: &hex!(
        "04778a2a704520210304cfaaae422b8dd8de643175e8e7a787e83091152a6cc533"
        "9ecfc328ad9ed35b9c5c9364cd9942c99fb41e351f527a4b40a41aa6584edb06"
    ),
    cases: [
        Case {
            scalar: &hex!("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721"),
            public: &hex!(
                "0460fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6"
                "7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299"
            ),
            shared: &hex!("b680b75b5b329c40ead7b3ec5808f78b8f34534565bfbbf24176d5e1578b86b6"),
            message: b"sample",
            signature: &hex!(
                "efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716"
                "f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8"
            ),
        },
        Case {
            scalar: &hex!("0000000000000000000000000000000000000000000000000000000000000001"),
            public: &hex!(
                "046b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"
                "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"
            ),
            shared: &hex!("778a2a704520210304cfaaae422b8dd8de643175e8e7a787e83091152a6cc533"),
            message: b"sample",
            signature: &hex!(
                "0466341174d59e93eb984c2a7c923a80ab99a9e91555bc73ebd8073d4c722121"
                "998f2b7bb63082e976215e6ae46344d66d2d4edea67d65d91595f21311df5030"
            ),
        },
        Case {
            scalar: &hex!("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632550"),
            public: &hex!(
                "046b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"
                "b01cbd1c01e58065711814b583f061e9d431cca994cea1313449bf97c840ae0a"
            ),
            shared: &hex!("778a2a704520210304cfaaae422b8dd8de643175e8e7a787e83091152a6cc533"),
            message: b"sample",
            signature: &hex!(
                "a2e09df104aafc802a50c6684f6db83355a0a2588585a778b311e7e6c7c600ce"
                "b783aa569666ddbb05d0a5b9ce18b2757b27e2f6a4b4b1a3e4b4ced21f4174b2"
            ),
        },
    ],
};

pub static SECT163K1: Answers = Answers {
    peer: &hex!(
        "04067f2c9a79a0a657ae14768f7d66b06e55f0c7b29e"
        "023139754c4606a77c4335cd1980d82fc9bdd630a8"
    ),
    cases: [
        Case {
            scalar: &hex!("009a4d6792295a7f730fc3f2b49cbc0f62e862272f"),
            public: &hex!(
                "04079aee090db05ec252d5cb4452f356be198a4ff96f"
                "0782e29634ddc9a31ef40386e896baa18b53afa5a3"
            ),
            shared: &hex!("055bf13f3e9350d6598de7d935ff4ea5cd1f0d5851"),
            message: b"sample",
            signature: &hex!(
                "0113a63990598a3828c407c0f4d2438d990df99a7f"
                "01313a2e03f5412ddb296a22e2c455335545672d9f"
            ),
        },
        Case {
            scalar: &hex!("000000000000000000000000000000000000000001"),
            public: &hex!(
                "0402fe13c0537bbc11acaa07d793de4e6d5e5c94eee8"
                "0289070fb05d38ff58321f2e800536d538ccdaa3d9"
            ),
            shared: &hex!("067f2c9a79a0a657ae14768f7d66b06e55f0c7b29e"),
            message: b"sample 15",
            signature: &hex!(
                "0207fcd7e1b856cd3ac56cb8ea8a4ab4de6877c3d9"
                "029815c5eb743732dce033f46f10ddad96f73ed8cf"
            ),
        },
        Case {
            scalar: &hex!("04000000000000000000020108a2e0cc0d99f8a5ee"),
            public: &hex!(
                "0402fe13c0537bbc11acaa07d793de4e6d5e5c94eee8"
                "007714cfe32684eef49818f913db78b866904e4d31"
            ),
            shared: &hex!("067f2c9a79a0a657ae14768f7d66b06e55f0c7b29e"),
            message: b"sample 2",
            signature: &hex!(
                "018fa5689a85825c05abd1b58996666f37c8cdfff2"
                "0352e4296905301a7490d1541d38fab097fb8d1504"
            ),
        },
    ],
};
