"""Files that cannot be read as text."""

PHRASES = {
    "missing": ("There is no file {source}.", "ファイル {source} が見つかりません。"),
    "missing.hint": ("Check the spelling and the folder. Put a path with spaces in quotes.", "ファイル名とフォルダを確かめてください。空白を含むパスは引用符で囲みます。"),
    "folder": ("{source} is a folder.", "{source} はフォルダです。"),
    "folder.hint": ("Name a file inside it.", "その中のファイルを指定してください。"),
    "unreadable": ("{source} cannot be read: {cause}.", "{source} を読み込めません（{cause}）。"),
    "unreadable.hint": ("Check its permissions, and that no other program has locked it.", "アクセス権と、ほかのプログラムが使用中でないかを確かめてください。"),
    "too_large": ("{source} is larger than {limit} bytes.", "{source} は上限の {limit} バイトを超えています。"),
    "too_large.hint": ("Check that it is the file you meant.", "ファイルを取り違えていないか確かめてください。"),
    "not_text": ("{source} is not text in UTF-8, UTF-16 or Shift_JIS.", "{source} は UTF-8・UTF-16・Shift_JIS のテキストではありません。"),
    "not_text.hint": ("Save it as plain text in UTF-8. Images, PDFs and office documents cannot be read.", "UTF-8 のプレーンテキストで保存してください。画像・PDF・Office 文書は読み込めません。"),
    "is_store": ("{source} is the store itself, or a part of it.", "{source} は記録のデータベースか、その一部です。"),
    "is_store.hint": ("Name another file.", "別のファイルを指定してください。"),
}  # fmt: skip
