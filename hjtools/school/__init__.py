"""品詞分解: UniDic's short units, described as school grammar describes them."""
