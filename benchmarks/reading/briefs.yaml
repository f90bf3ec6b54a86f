# Briefs for the labelled lines. No theme, keyword or hook is in two splits.
en:
  train:
    themes: leaving home, a summer night, an old friend, the sea in winter, a mother's hands, starting over,
      a long drive, first snow, city lights, forgiveness, a wedding day, a broken promise, working on the railway,
      dancing until dawn, a small town, missing you, growing old, a thunderstorm, a secret, being brave,
      a lighthouse keeper, first love, a market day, waiting for a call, the desert, a lullaby, a gambler's luck,
      my brother, a forest walk, saying sorry, the end of the world, a birthday party, a lost dog, fame,
      a morning run, the last bus, an island holiday, a bad dream, baking bread, a soldier's letter
    keywords: river, window, candle, silver, train, open road, coffee, mountain, letter, thunder, garden, Maria,
      orange, Sunday, harbor, shadow, fire, pocket, yellow, bicycle, whisper, stairs, mirror, honey, engine
    hooks: carry me home, hold on, we are not alone, let the morning come, one more mile, say my name
  calibration:
    themes: a fisherman at dawn, moving house, a winter wedding, my grandmother's kitchen, a crowded subway,
      learning to swim, the last day of summer, a lonely astronaut, quitting a job, a childhood treehouse,
      a night at the fair, rain on a tin roof, a long marriage, being jealous of a friend, a country church,
      a painter in Paris, camping under the stars, a goodbye at the station, new year's eve, a wild horse,
      getting well again, a high school dance, an empty beach, a stolen car, hope in hard times
    keywords: lantern, suitcase, velvet, Monday, apple tree, radio, bridge, feather, kitchen, ticket, smoke,
      diamond, Johnny, blanket, meadow, iron, postcard, wine
    hooks: leave the light on, take it slow, this is our time, come back to me, higher
  test:
    themes: a truck driver at night, spring after a long winter, a sister's advice, losing a bet, an old piano,
      a village festival, sleeping in on Sunday, a ship in a storm, falling out of love, a street musician,
      planting a tree, a hospital corridor, running away together, a rooftop in July, the first day in a city,
      a father teaching his son, a ghost town, walking the dog, a late night diner, fighting for justice
    keywords: compass, ribbon, midnight, paper boat, copper, highway, Rosie, pillow, thread, chimney, ocean,
      boots, lemon, clock, firefly, doorway
    hooks: don't look back, stay with me, all that I know, here we go again, shine
zh:
  train:
    themes: 故乡, 夏天的海边, 离别的车站, 毕业, 妈妈, 城市的夜晚, 初恋, 追逐梦想, 江南烟雨, 老朋友, 冬天的思念,
      一个人旅行, 青春, 童年, 离乡的游子, 秋天的落叶, 分手以后, 婚礼, 草原上的马, 失眠, 勇敢, 下雨天, 星空,
      暗恋, 父亲的背影, 江湖侠客, 周末的派对, 等一个电话, 春天来了, 生日快乐, 孤独的人, 时间过得太快, 小镇,
      重新开始, 喝醉的夜, 灯塔, 丰收, 一场误会, 跳舞, 雪山, 校园的操场, 后悔, 大海, 古老的传说, 回家的路,
      自信的女孩, 世界末日, 一条小狗, 彩虹, 告白
    keywords: 月光, 站台, 咖啡, 风筝, 蒲公英, 老照片, 灯火, 远方, 雨伞, 翅膀, 吉他, 银河, 海鸥, 温柔, 时光机, 长大,
      快乐, 街角, 窗台, 少年, 镜子, 口袋, 红色, 单车, 钥匙, 森林, 烟花, 日记
    hooks: 带我回家, 别说再见, 我还在这里等你, 一起走吧, 好久不见, 让梦飞得更远
  calibration:
    themes: 清晨的渔船, 搬家, 奶奶的厨房, 拥挤的地铁, 夏天的最后一天, 孤独的宇航员, 辞职, 儿时的伙伴, 热闹的夜市,
      屋檐下的雨声, 白头到老, 吃醋, 山里的寺庙, 流浪的画家, 星空下露营, 跨年夜, 一匹野马, 病好了, 第一次约会,
      无人的沙滩, 困难中的希望, 塞外的风, 想念前任, 高考, 桃花开了
    keywords: 灯笼, 行李, 车票, 星期天, 苹果, 收音机, 石桥, 羽毛, 厨房, 炊烟, 钻石, 麦田, 明信片, 红酒, 影子, 围巾,
      秘密, 黄昏
    hooks: 为我留一盏灯, 慢慢来, 这是我们的时代, 回到我身边, 不要怕
  test:
    themes: 夜里的卡车司机, 冬去春来, 姐姐的话, 一架旧钢琴, 村里的节日, 睡懒觉, 暴风雨中的船, 不再相爱, 街头艺人,
      种一棵树, 医院的走廊, 私奔, 七月的天台, 初到大城市, 父与子, 荒废的老街, 深夜食堂, 为理想而战, 长安的月, 同学聚会
    keywords: 指南针, 丝带, 午夜, 纸船, 公路, 枕头, 烟囱, 海洋, 球鞋, 柠檬, 时钟, 萤火虫, 门口, 白云, 约定, 茶
    hooks: 不要回头, 留在我身旁, 再来一次, 你是我的光, 说走就走
