# Model-labelled examples, from which the vividness of every other word is learned.
# image: can be seen, heard or touched. idea: gives a line a subject, but no picture.
# filler: gives it neither. Function words, most verbs, names and dialect belong here.
# coarse: vivid, but not to be suggested unasked.
zh:
  image: >
    月光 街灯 车站 雨伞 窗台 咖啡 照片 行李 火车 沙滩 海浪 落叶 雪花 炊烟 稻田 屋檐 教室 黑板
    操场 单车 衬衫 围巾 钥匙 枕头 镜子 酒杯 吉他 钢琴 信纸 烟火 蜡烛 灯塔 码头 渔船 草原 骏马
    沙漠 森林 小河 山坡 桃花 杨柳 蝴蝶 燕子 白发 皱纹 肩膀 手心 脚印 背影 汗水 霓虹 高楼 地铁
    路口 厨房 沙发 电话 手机 闹钟 日记 蛋糕 糖果 饭菜 灯笼 鞭炮 戒指 婚纱 口红 香水 球场 战场
    烽火 长剑 旗帜 翅膀 星星 彩虹 夕阳 黄昏 清晨 深夜 秋风 冬天 乌云 露珠 奶奶 孩子 老师 姑娘
    村庄 小巷 校园 钟声 汽笛 书包 风筝 秋千 香烟 啤酒 机场 车票 背包 地图 舞台 伤疤 键盘 面包
    院子 石头 爷爷 小狗 猫咪 课桌 泡面 月台 贝壳 将士 士兵 飞船 课本
  idea: >
    思念 回忆 孤单 寂寞 梦想 青春 自由 勇气 谎言 承诺 誓言 故乡 童年 离别 远方 命运 信仰 岁月
    时光 秘密 遗憾 希望 温柔 幸福 悲伤 爱情 友情 乡愁 思绪 心事 江湖 流浪 等待 失眠 毕业 背叛
    争吵 拥抱 奔跑 飞翔 祈祷 告别 加班 旅行 温暖 疲惫 倔强 沉默 未来 故事 烦恼 理想 荣耀 相思
    往事 借口 团圆 牵挂 想念 回家 过年 思乡 分手 暗恋 初恋 结婚 长大 奋斗 失恋 重逢 爱 恨
  filler: >
    就要 到达 流着泪 三年 双双 准时 日子 动物
    我们 你们 自己 什么 这样 那么 因为 所以 如果 虽然 但是 已经 还是 就是 不是 没有 可以 不能
    不要 应该 也许 真的 一个 一点 一些 一起 一直 一样 一次 这个 那些 每个 多少 知道 觉得 以为
    看到 变成 开始 继续 需要 成为 出来 起来 下去 过来 时候 东西 事情 问题 方式 里面 上面 之间
    之中 其实 非常 到底 怎么 为何 是否 无法 不再 只是 只要 还有 曾经 总是 突然 慢慢 轻轻 一片
    一条 一杯 一朵 几个 两个 心里 身上 手里 放在 走进 穿过 看着 带着 打开 吹过 照亮 落在 拿起
    喜欢 告诉 关于 重要 简单 特别 完全 巨大 小小 红色 哈哈 啦啦 哎呀 宝贝 老子 家伙 傻瓜 笨蛋
    屁股 垃圾 歌词 作曲 编曲 演唱 专辑 制作 合唱 音乐 说唱 歌曲 感谢 周杰伦 刘德华 李白 台北
    北京 中国 美国 香港 毛主席 耶和华 仍然 即使 难道 别要 怎会 这麽 什麽 得到 不必 几多 哪个
    阮的 亲像 袂当 咱们 人家 大家 有人 别人 地方 瞬间 那天 这天 三天 第一天 位置 地点 片刻 一对
    它们 种种 方法 角度 不觉 界线 记忆里 角落里 屋檐下 花园里 操场上 房里 那首歌 那句话 每句话
    那位 某某 厚厚的 高高的 冷冷 谁的心 并不多 一辆 一道道 一双眼 一瞥 一角 一梦 十万 手握 手握着
    天长 花都 另一边 另一面 另一端 两端 两旁 两面 部分 范围 所在 往常 事物 对象 现状 作用 成分
    模式 阶段 时期 概念 主义 比例 机率 可能性 注意力 难度 区别 差异 步骤 观点 看法 本质 结合
    组合 交接 交叠 交往 互动 闪现 未接 人事 服务 教育 政府 职业 动态 事件 领域 高度 调调 主张
    技术 技巧 形象 造型 面目 举动 手段 招数 功力 精力 耐性 能耐 天份 天分 近况 处境 局限 争议
    怂恿 摧残 掠夺 争夺 防卫 侵袭 盲从 捉弄 青睐 引诱 辩解 调侃 调味 摆荡 通关 回圈 问好 真伪
    深浅 主题 规律 原则 立场 意识 思维 精神 心上 肩上 墙上 嘴边 胸前 西藏 我家 写给
  coarse: >
    高潮 呻吟 快感 放荡 肉体 大腿 辣妹 美眉 马桶 厕所 尸体 口水 哑巴 荷尔蒙 妹子 身材 小宝贝
    小妹妹 自杀
en:
  image: >
    moon window train highway river ocean rain snow candle mirror pillow kitchen door garden rose
    mountain valley desert sand waves harbor ship sail smoke whiskey coffee bottle guitar radio
    letter photograph telephone dress boots coat ring hands shoulder lips hair footsteps shadow
    thunder sunrise morning midnight winter summer leaves trees field horse bird wings street neon
    lights car wheels engine station suitcase ticket bridge church bell grave soldier flag sword
    mother father children teacher school porch table bread wine clock stone dust flame ashes
    stars clouds wind fence factory dog blanket map scars sweat
  idea: >
    memory sorrow freedom hope dream promise secret lies faith courage pride shame goodbye lonely
    home journey youth friend regret silence mercy glory trouble fear joy peace fate story dance
    laughter prayer kiss war work distance heartache comfort grief wedding broken golden cold
    quiet tired wander shine burning drifting love money party travel leaving missing growing
    jealous cheating
  filler: >
    place year time nowhere view reflect northern saint
    the and but you your they them this that these there what when where with from into about
    because though would could should have been being was were are not never always ever just
    really very only every some any another many more most thing things something nothing way kind
    lot part bit get got getting make made take took give gave put let keep know think said tell
    want need gonna wanna gotta ain't don't can't i'm it's yeah ooh whoa hey uh la na baby babe
    shawty homie yo ya em booty butt thug pimp dope weed damn hell sexy freak stupid chorus verse
    repeat remix intro outro two three first last big little good bad other same went came goes
    looking trying saying doing comes seems thee thou thy hath unto 'tis somebody everybody anyone
    myself people stuff fact matter type end high top rest outside middle hang carry sign short
    cover return state early sat case form range position local regular typical usual general
    national social positive opposite present daily fourth fifth seventh latest finest deepest
    strongest wildest appear depend rely disagree behave concentrate connect request advance
    section subject issue process effect product condition facts parts bits sake role source
    options details event potential era limit sum pair size covered eyed hearted slept danced
    landed tossed sailed smashed sleeps rises glows flows rolls cuts setting opening stepping
    rocking swinging mornin wishin sleepin speakin buildin risin evenin travelin cookin jack nick
    lee frank smith carter jones williams mona lucy lincoln max mac mack san ave flo fam biz semi
    mini mans moms van ford bill peers channel ton
  coarse: >
    whore whores piss pee tits panties underwear thong breast thighs balls nuts screw strip
    bastard virgin glock gat clip strap trigga killa homicide suicide suicidal noose corpse
    cocaine coke heroin marijuana drug blunt joint ounce stash stoned fiends pimps hustler
    hustlers baller homies homeboys cracker gypsy indian blacks slave slaves savage tramp idiot
    freaks toilet kitty crib snitch feds smokin sippin puffin plottin bullet bullets pistol
    pistols guns gun shotgun killers slaughter cancer lust male female mistress
