//! Every word of the game, in English, Japanese and Arabic. No native speaker has checked them.
//!
//! The fonts hold only the letters that are in this file. After changing it, run `fonts.py`.

use engine::{Language, prelude::*};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

pub const TITLE: &str = "The Last Ember";
pub const WELCOME: [&str; 4] = [
    "You came! The hearth has gone out, and the dark has filled the keep.",
    "Thieves took its three embers. The first lies to the west, behind the slimes.",
    "Swing your sword with [act]. When they crowd you, throw a bomb with [bomb].",
    "Rest at the shrines, and look in your bag with [bag]. Now go, and bring back the fire.",
];
pub const REMINDER: &str = "Three embers, and then to the hearth. My old hands are so cold.";
pub const URGING: &str = "All three! Quick, lay them in the hearth.";
pub const THANKS: [&str; 2] = [
    "It burns! I had forgotten how warm this hall can be.",
    "Sit by the fire, friend. You are home.",
];
/// In the order of `Item`.
pub const ABOUT_ITEMS: [&str; 4] = [
    "Restores every heart.",
    "Harms foes, but never friends.",
    "Opens one door.",
    "Three will light the hearth.",
];

pub const WORDS: &[[&str; 3]] = &[
    [TITLE, "最後の残り火", "الجمرة الأخيرة"],
    [
        WELCOME[0],
        "よく来てくれた！炉の火が消えて、砦は闇に包まれてしまった。",
        "لقد أتيت! انطفأ الموقد، وملأ الظلام القلعة.",
    ],
    [
        WELCOME[1],
        "盗人が三つの残り火を奪ったのだ。一つ目は西、スライムの群れの奥にある。",
        "سرق اللصوص جمراته الثلاث. الأولى في الغرب، خلف كائنات الهلام.",
    ],
    [
        WELCOME[2],
        "[act]で剣を振れ。囲まれたら、[bomb]で爆弾を投げるのだ。",
        "اضرب بسيفك بزر [act]. وإذا أحاطوا بك، فارمِ قنبلة بزر [bomb].",
    ],
    [
        WELCOME[3],
        "ほこらで休み、[bag]でかばんを確かめよ。さあ、火を取り戻してくれ。",
        "استرح عند المزارات، وافتح حقيبتك بزر [bag]. اذهب الآن وأعد النار.",
    ],
    [
        REMINDER,
        "残り火を三つ集めて、炉へ。この老いた手が凍えそうだ。",
        "ثلاث جمرات، ثم إلى الموقد. يداي باردتان جدًا.",
    ],
    [URGING, "三つそろったか！早く炉にくべてくれ。", "الثلاث كلها! أسرع وضعها في الموقد."],
    [
        THANKS[0],
        "燃えている！この広間の暖かさを忘れていたよ。",
        "إنها تشتعل! كنت قد نسيت دفء هذه القاعة.",
    ],
    [THANKS[1], "火のそばに座りなさい、友よ。おかえり。", "اجلس قرب النار يا صديقي. أنت في بيتك."],
    [ABOUT_ITEMS[0], "ハートをすべて回復する。", "تعيد كل القلوب."],
    [ABOUT_ITEMS[1], "敵だけにダメージを与える。", "تؤذي الأعداء دون الأصدقاء."],
    [ABOUT_ITEMS[2], "扉を一つ開ける。", "يفتح بابًا واحدًا."],
    [ABOUT_ITEMS[3], "三つで炉に火がともる。", "ثلاث منها تشعل الموقد."],
    ["The keeper", "番人", "الحارس"],
    ["Potion", "薬", "جرعة"],
    ["Bomb", "爆弾", "قنبلة"],
    ["Key", "鍵", "مفتاح"],
    ["Ember", "残り火", "جمرة"],
    ["Sword", "剣", "سيف"],
    ["Bag", "かばん", "الحقيبة"],
    ["Talk", "話す", "تحدّث"],
    ["Open", "開ける", "افتح"],
    ["Rest", "休む", "استرح"],
    ["Light", "火をともす", "أشعل"],
    ["It needs a key.", "鍵がかかっている。", "يحتاج إلى مفتاح."],
    ["New game", "はじめから", "لعبة جديدة"],
    ["Load", "ロード", "تحميل"],
    ["Players", "人数", "اللاعبون"],
    ["Language", "言語", "اللغة"],
    ["Settings", "設定", "الإعدادات"],
    ["Quit", "終了", "خروج"],
    ["Paused", "一時停止", "إيقاف مؤقت"],
    ["Title screen", "タイトルへ", "الشاشة الرئيسية"],
    [
        "Leave? What is not saved will be lost.",
        "セーブしていない進行は失われます。よろしいですか？",
        "هل تريد الخروج؟ سيضيع ما لم يُحفظ.",
    ],
    ["Who is playing?", "誰が遊ぶ？", "من سيلعب؟"],
    [
        "Press Space, Enter or a pad's button to join.",
        "スペース、Enter、パッドのボタンで参加。",
        "اضغط المسافة أو Enter أو زر يد التحكم للانضمام.",
    ],
    ["Player {number}", "プレイヤー{number}", "اللاعب {number}"],
    ["Ready", "準備完了", "جاهز"],
    ["Slot {number}", "スロット{number}", "الخانة {number}"],
    ["Empty", "空き", "فارغة"],
    ["Damaged", "破損", "تالفة"],
    ["Replace this saved game?", "このデータに上書きしますか？", "هل تريد استبدال هذا الحفظ؟"],
    ["Saved", "セーブしました", "تم الحفظ"],
    ["The fire is back", "火がよみがえった", "عادت النار"],
    ["Time", "時間", "الوقت"],
    ["Foes", "倒した敵", "الأعداء"],
    ["Falls", "倒れた回数", "مرات السقوط"],
    ["Left", "左", "يسار"],
    ["Right", "右", "يمين"],
    ["Up", "上", "أعلى"],
    ["Down", "下", "أسفل"],
    ["Pause", "一時停止", "إيقاف مؤقت"],
    ["Controls", "操作", "التحكم"],
    [
        "Two players choose their keys in a pause.",
        "二人の操作は一時停止中に変更できます。",
        "يختار اللاعبان أزرارهما أثناء الإيقاف المؤقت.",
    ],
    // The engine's own.
    ["Volume", "音量", "الصوت"],
    ["Music", "音楽", "الموسيقى"],
    ["Effects", "効果音", "المؤثرات"],
    ["Fullscreen", "全画面", "ملء الشاشة"],
    ["Reduced motion", "動きを減らす", "تقليل الحركة"],
    ["Quality", "画質", "الجودة"],
    ["Automatic", "自動", "تلقائية"],
    ["Low", "低", "منخفضة"],
    ["High", "高", "عالية"],
    ["Press a key or button", "キーかボタンを押す", "اضغط مفتاحًا أو زرًا"],
    ["Wait to leave it as it is", "待つと変更しません", "انتظر لتركه كما هو"],
    ["{action} has {new}", "{action}に{new}を追加", "أضيف {new} إلى {action}"],
    ["{action} has lost {old}", "{action}から{old}を解除", "أزيل {old} من {action}"],
    ["{action}: {new} replaces {old}", "{action}：{old}を{new}に変更", "{action}: {new} بدل {old}"],
    ["Reset controls", "操作を元に戻す", "إعادة ضبط التحكم"],
    ["Reset all controls?", "すべての操作を元に戻しますか？", "هل تريد إعادة ضبط كل الأزرار؟"],
    ["Yes", "はい", "نعم"],
    ["No", "いいえ", "لا"],
    ["Save", "セーブ", "حفظ"],
    ["Continue", "続ける", "متابعة"],
    ["Select", "決定", "اختيار"],
    ["Change", "変更", "تغيير"],
    ["Adjust", "調整", "ضبط"],
    ["Back", "戻る", "رجوع"],
    ["Cancel", "やめる", "إلغاء"],
    ["Close", "閉じる", "إغلاق"],
    ["Tap", "タップ", "المس"],
    ["Progress is not being saved", "セーブできていません", "التقدم لا يُحفظ"],
    [
        "Some saved data was damaged. All that could be read was kept.",
        "セーブデータの一部が破損していました。読めた部分は残っています。",
        "تلف بعض البيانات المحفوظة. بقي كل ما أمكنت قراءته.",
    ],
    // Keys that have no word printed on them.
    ["Key::Space", "スペース", "مسافة"],
    ["Key::Left", "左", "يسار"],
    ["Key::Right", "右", "يمين"],
    ["Key::Up", "上", "أعلى"],
    ["Key::Down", "下", "أسفل"],
    ["Key::PadLeft", "十字左", "سهم يسار"],
    ["Key::PadRight", "十字右", "سهم يمين"],
    ["Key::PadUp", "十字上", "سهم أعلى"],
    ["Key::PadDown", "十字下", "سهم أسفل"],
    ["Key::StickLeft", "スティック左", "عصا يسار"],
    ["Key::StickRight", "スティック右", "عصا يمين"],
    ["Key::StickUp", "スティック上", "عصا أعلى"],
    ["Key::StickDown", "スティック下", "عصا أسفل"],
    ["Key::MouseLeft", "クリック", "نقرة"],
    ["Key::MouseRight", "右クリック", "نقرة يمنى"],
];

/// Its number is its column in [`WORDS`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Locale {
    English,
    Japanese,
    Arabic,
}

impl Locale {
    /// Each with its name for itself, which a player can find whatever the menu is written in.
    pub const ALL: [(Self, &str); 3] =
        [(Self::English, "English"), (Self::Japanese, "日本語"), (Self::Arabic, "العربية")];

    pub fn code(self) -> &'static str {
        ["en", "ja", "ar"][self as usize]
    }

    pub fn language(self) -> Language {
        match self {
            Self::English => Language::default(),
            Self::Japanese => Language::new(WORDS.iter().map(|row| (row[0], row[1]))),
            Self::Arabic => Language::new(WORDS.iter().map(|row| (row[0], row[2]))).right_to_left(),
        }
    }
}

impl FromStr for Locale {
    type Err = &'static str;

    fn from_str(code: &str) -> Result<Self, Self::Err> {
        let mut locales = Self::ALL.into_iter().map(|(locale, _)| locale);
        locales.find(|it| it.code().eq_ignore_ascii_case(code)).ok_or("expected en, ja or ar")
    }
}

/// Makes every font fall back on the two that have the other scripts.
pub fn load_fonts(cx: &mut Context) -> Result<()> {
    let japanese = cx.load("fonts/japanese.otf")?;
    let arabic = cx.load("fonts/arabic.ttf")?;
    cx.assets.set_fallback(Font::REGULAR, arabic);
    cx.assets.set_fallback(arabic, japanese);
    Ok(())
}
