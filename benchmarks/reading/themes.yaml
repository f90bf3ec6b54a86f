# For the blind read alone: nothing is tuned on these.
en: [a coal miner's life, a child's first day of school, sailing across the ocean, jealousy,
  a wedding anniversary, the autumn harvest, losing a father, running a marathon, a haunted house,
  christmas far from home, money troubles, a garden in bloom, climbing a mountain, a sleepless night,
  an old guitar, falling for a stranger, a prisoner waiting for freedom, the circus comes to town,
  praying in an empty church, a cowboy and his horse, drinking alone in a bar, flying to the moon,
  a newborn baby, a river in flood, a cheating lover, an old photograph, moving to a new country,
  a football match, a cat in the sun, protesting against a war]
zh: [感谢老师, 中秋节的月亮, 士兵守卫边疆, 异地恋, 咖啡馆里的相遇, 江南水乡, 过年团圆, 背叛与谎言,
  登上高山, 沙漠里的骆驼, 写一封信, 外婆的家, 加班的生活, 舞台上的歌手, 兄弟情义, 热爱祖国,
  清晨的阳光, 一只小猫, 摇篮曲, 没有钱的日子, 自由地飞翔, 机场的送别, 一张旧照片, 圣诞节,
  玫瑰花, 黄河, 开车兜风, 佛前的修行, 向她道歉, 森林里的小鸟]
