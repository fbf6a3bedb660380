"""Files that cannot be read as text."""

from keeperlog.projections.wording import Phrases

PHRASES: Phrases = {
    "missing": ("There is no file {source}.", "ファイル {source} が見つかりません。"),
    "missing.hint": (
        "Check the spelling and the folder. Put a path with spaces in quotes.",
        "ファイル名とフォルダを確かめてください。空白を含むパスは引用符で囲みます。",
    ),
    "folder": ("{source} is a folder.", "{source} はフォルダです。"),
    "folder.hint": ("Name a file inside it.", "その中のファイルを指定してください。"),
    "unreadable": ("{source} cannot be read: {cause}.", "{source} を読み込めません（{cause}）。"),
    "unreadable.hint": (
        "Check its permissions, and that no other program has locked it.",
        "アクセス権と、ほかのプログラムが使用中でないかを確かめてください。",
    ),
    "too_large": ("{source} is larger than {limit} bytes.", "{source} は上限の {limit} バイトを超えています。"),
    "too_large.hint": ("Check that it is the file you meant.", "ファイルを取り違えていないか確かめてください。"),
    "binary": (
        "{source} is not a text file: line {line} holds binary data.",
        "{source} はテキストファイルではありません。{line} 行目にバイナリデータがあります。",
    ),
    "binary.hint": (
        "Save it as plain text. Images, PDFs and office documents cannot be read.",
        "プレーンテキストで保存してください。画像・PDF・Office 文書は読み込めません。",
    ),
    "undecodable": (
        "Line {line} of {source} is damaged, or is not in UTF-8, UTF-16 or Shift_JIS.",
        "{source} の {line} 行目は壊れているか、UTF-8・UTF-16・Shift_JIS 以外の文字コードです。",
    ),
    "undecodable.hint": (
        "Open it in an editor, look at that line, and save the file as UTF-8.",
        "エディタでその行を確かめ、UTF-8 で保存し直してください。",
    ),
}
