# Model-written briefs for the blind read. Tune on dev, and report on test.
# A `tune` is the first eight lines of that song in the language's aligned corpus.
corpora: {zh: aligned/zh/pop909.jsonl.xz, en: aligned/en/openewld.jsonl.xz}

dev:
  en:
    - {tune: Shadow Waltz, theme: "A night nurse, driving home at dawn, tells her sleeping son why she missed his school play"}
    - {tune: Margie, theme: "A man returns his neighbour's ladder after ten years, to end a quarrel about a fence", keywords: [ladder]}
    - {tune: Do It Again, theme: "A girl tells her old dog, on their last walk, that he can rest now"}
    - {tune: Tin Roof Blues, theme: "A fired cook tells the owner of the diner what he really thinks of the soup", style: blues}
    - {tune: I Miss You So, theme: "A widower still sets two cups out each morning, and tells his wife the news of the street"}
    - {tune: Up on the Housetop, theme: "A child who has lost a tooth bargains with the tooth fairy for a bicycle", style: for children}
    - {metre: 8.6.8.6.8.6.8.6, theme: "A village thanks God for rain after a summer in which the well ran dry", style: hymn}
    - {metre: 8.7.8.7.8.7.8.7, theme: "A bride's brother admits at the wedding that he did not like the groom until the flood"}
    - {metre: 10.10.10.10.10.10.10.10, theme: "A lighthouse keeper hands his keys to the engineer who is installing an automatic lamp"}
    - {metre: 7.7.7.7.7.7.7.7, theme: "A student on the night bus rehearses telling her father that she has left medical school", hook: I'm coming home}
    - {metre: 9.6.9.6.9.6.9.6, theme: "Two friends sell the van in which their band toured, and find a set list under the seat", keywords: [van]}
    - {metre: 8.8.8.8.8.8.8.8, theme: "A farmer tells his daughter that she need not take over the farm"}
  zh:
    - {tune: 不是因为寂寞才想你, theme: 女孩把前男友留下的钥匙寄还给他，决定不再等}
    - {tune: 化身孤岛的鲸, theme: 外卖员在除夕夜送完最后一单，给老家的奶奶打电话}
    - {tune: 带我走, theme: 姐姐在机场送弟弟出国，嘴上嫌他烦，其实舍不得}
    - {tune: 晴天, theme: 高中同桌十年后在同学会上重逢，他终于承认纸条是他写的, keywords: [纸条]}
    - {tune: 清明雨上, theme: 将军战死边关，妻子每年春天仍在渡口等他的船, style: 古风}
    - {tune: 蓝莲花, theme: 辞职的程序员骑车去西藏，在山口给过去的自己留一句话}
    - {metre: 7.7.7.7.7.7.7.7, theme: 小朋友第一天上幼儿园，安慰在门口哭的妈妈, style: 儿歌}
    - {metre: 9.9.9.9.9.9.9.9, theme: 父亲在女儿的婚礼上把她的手交给新郎，想起教她骑车那天}
    - {metre: 8.8.10.8.8.8.10.8, theme: 老街要拆了，开了三十年面馆的老板给熟客煮最后一碗面}
    - {metre: 10.7.10.7.10.7.10.7, theme: 儿子教患了失忆症的母亲重新认识自己, hook: 我是你的孩子}
    - {metre: 11.11.9.9.11.11.9.9, theme: 两个合租三年的朋友退房，分一盆一起养大的绿萝, keywords: [绿萝]}
    - {metre: 6.6.8.8.6.6.8.8, theme: 乡村老师退休那天，对只剩三个学生的教室说再见}

test:
  en:
    - {tune: The Skye Boat Song, theme: "A ferryman takes his daughter across to the mainland, where she will start college, and rows back alone"}
    - {tune: I Only Have Eyes for You, theme: "A woman tells her husband of forty years that she always knew he let her win at cards"}
    - {tune: A Bird in a Gilded Cage, theme: "A son clearing his late mother's kitchen finds her recipe cards, with notes about him on them", keywords: [recipe]}
    - {tune: Home on the Range, theme: "A truck driver promises his little girl over the phone that this is his last long haul", style: country}
    - {tune: When Irish Eyes Are Smiling, theme: "A barman calls last orders on the night that his pub closes for good, and forgives every unpaid tab"}
    - {tune: Prisoner of Love, theme: "A woman who left without a word writes to her sister six years later, asking to meet the niece she has never seen"}
    - {metre: 8.6.8.6.8.6.8.6, theme: "A congregation whose church burned down sings in the school gym, and finds God there too", style: hymn}
    - {metre: 7.7.7.7.7.7.7.7, theme: "A small boy tells the monster under his bed that it may stay if it is scared of the dark too", style: for children}
    - {metre: 8.7.8.7.8.7.8.7, theme: "A groom tells his bride that he fell in love when she changed his flat tyre in the rain", hook: I knew it then}
    - {metre: 10.10.10.10.10.10.10.10, theme: "A soldier back from war cannot tell his wife what he saw, so he mends everything in the house"}
    - {metre: 9.6.9.6.9.6.9.6, theme: "A girl who was cut from the swimming team thanks the janitor who unlocked the pool at five each morning", keywords: [pool]}
    - {metre: 8.8.8.8.8.8.8.8, theme: "An immigrant grandfather plants a fig cutting from his old village, and tells his grandson that the fruit will be his"}
  zh:
    - {tune: 光年之外, theme: 宇航员在空间站飞过家乡上空，对刚出生还没见过面的女儿说话}
    - {tune: 小幸运, theme: 新娘在婚礼上告诉新郎，她是在他冒雨送药的那晚决定嫁给他的}
    - {tune: 我的歌声里, theme: 孙子整理爷爷的遗物，发现收音机还停在两人常听的频道, keywords: [收音机]}
    - {tune: 日不落, theme: 便利店的夜班店员暗恋每天凌晨来买咖啡的护士，今天终于开口}
    - {tune: 月牙湾, theme: 书生落榜回乡，无颜见苦等三年的未婚妻，她却提灯在村口接他, style: 古风}
    - {tune: 给未来的自己, theme: 北漂十年的女孩决定回老家，在火车上对这座城市说不后悔}
    - {metre: 7.7.7.7.7.7.7.7, theme: 小蜗牛上学总是迟到，却看见了别人没看见的彩虹, style: 儿歌}
    - {metre: 9.9.9.9.9.9.9.9, theme: 儿子第一次给父亲染头发，为当年摔门离家道歉}
    - {metre: 8.8.10.8.8.8.10.8, theme: 离婚那天两人吃最后一顿饭，他还是习惯把她不吃的香菜挑出来, keywords: [香菜]}
    - {metre: 10.7.10.7.10.7.10.7, theme: 末班公交司机退休前最后一趟车，向每晚坐车的乘客道别, hook: 慢慢走}
    - {metre: 11.11.9.9.11.11.9.9, theme: 妈妈在高考考场外等女儿，想告诉她考不好也没关系}
    - {metre: 6.6.8.8.6.6.8.8, theme: 渔民的妻子在台风夜守着灯，天亮时丈夫的船回来了}
